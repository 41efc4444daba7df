"""Map files: `load` reads them, `document` and `save` write them."""
