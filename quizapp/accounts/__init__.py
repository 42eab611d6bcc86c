"""Who is using the site."""
