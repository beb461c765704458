"""The Saves screen: files in and out, and the ways back."""
