"""What each tool does, for the command and the Python function alike."""
