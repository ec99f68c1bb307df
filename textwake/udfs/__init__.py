"""Python functions callable from SQL, and the temporary macros that are built on them."""
