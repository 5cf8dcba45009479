"""Made-up people to pretrain on. ATUS has one day of each person, and habits only show over weeks."""
