"""Who may use an installation: accounts, passwords, cookies and tokens."""
