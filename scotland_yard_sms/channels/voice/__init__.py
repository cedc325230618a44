"""Playing by phone call."""
