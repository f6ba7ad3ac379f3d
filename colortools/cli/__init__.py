"""The commands. Each imports its heavy libraries on use, so that --help is instant."""
