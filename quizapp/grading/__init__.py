"""A teacher's word on marks: the review queue, rulings and regrades."""
