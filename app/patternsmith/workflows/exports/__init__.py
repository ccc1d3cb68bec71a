"""What leaves an installation: bases, tables, archives and backups."""
