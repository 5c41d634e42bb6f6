must: []
