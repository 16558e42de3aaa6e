"""Tools that say why a picture is as it is: the probe, the trace, the mistakes and the doctor."""
