"""The project: settings, addresses, sign-in, the `senato` command and the first run."""
