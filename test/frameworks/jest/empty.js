// Takes the place of the docs' setup file.
