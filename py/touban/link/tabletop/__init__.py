"""The link to a virtual tabletop that Touban runs inside, whichever it is."""
