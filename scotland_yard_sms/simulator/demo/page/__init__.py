"""The demo in a browser: phones side by side, a map, and a hint of what to type."""
