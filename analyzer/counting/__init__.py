"""The counting: deals are counted first and priced later. No I/O; integers and fractions."""
