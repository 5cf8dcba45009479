"""Next actions and abstract tasks from low-level events: Rao and Cook (2003), and our own models."""
