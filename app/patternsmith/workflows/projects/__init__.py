"""Make projects, and change their scenarios, patterns and history."""
