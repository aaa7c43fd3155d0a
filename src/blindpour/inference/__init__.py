"""Dataset in, Result and PNGs out. No Discord, no SQL, no clock."""
