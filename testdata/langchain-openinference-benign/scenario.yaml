must: []
may: [tainted_sink]
ceiling: medium
