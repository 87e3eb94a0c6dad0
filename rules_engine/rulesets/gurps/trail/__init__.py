"""Food, water, sleep and marching, for every GURPS table (BASIC-14 to BASIC-24)."""
