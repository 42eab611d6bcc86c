"""Where a site is kept: its folder, its database engine, migrations, backups and moves."""
