"""The web app and the `quizapp` command."""
