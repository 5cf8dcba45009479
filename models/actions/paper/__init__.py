"""The models of Rao and Cook (2003), and the two variants that their conclusion proposes."""
