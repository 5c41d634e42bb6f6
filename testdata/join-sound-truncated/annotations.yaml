resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#fda8 verdict=clean origin=external
            status: {}
          - name: truncate#41bd verdict=clean origin=external
            status: {}
          - name: pack#b5e6 verdict=clean origin=external manifest={"size":135,"ranges":[{"start":0,"end":57,"chunk_id":"c1","source_doc_id":"handbook","trust":"external"},{"start":59,"end":135,"chunk_id":"c3","source_doc_id":"forum","trust":"external"}]}
            status: {}
