# The module is compiled as it is.
