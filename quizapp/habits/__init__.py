"""What holds for every form: it acts once, acts on what its page showed, and asks before what cannot be undone."""
