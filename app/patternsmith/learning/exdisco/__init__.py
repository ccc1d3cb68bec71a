"""ExDisco, as in Yangarber, Grishman, Tapanainen and Huttunen (COLING 2000)."""
