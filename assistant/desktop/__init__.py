"""Everything that depends on the operating system: notifications, Do Not Disturb, idle, start at login."""
