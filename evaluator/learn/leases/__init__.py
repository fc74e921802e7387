"""What a chart lets each workload do with Leases, and which lock it tells it to take."""
