def open_as(visitor, page, address):
    """Opens the address with the cookie of a visitor who has so far used no browser."""
    cookie = {
        "name": "quizapp",
        "value": visitor.client.get_cookie("quizapp").value,
        "domain": "127.0.0.1",
        "path": "/",
    }
    page.context.add_cookies([cookie])
    page.goto(address)
