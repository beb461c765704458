"""The running page: addresses, screens and rendering."""
