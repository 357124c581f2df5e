"""What the server does besides running pages. It imports no numerical library until it is up."""
