resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#5593 verdict=clean origin=external
            status: {}
          - name: rerank#5b1a verdict=clean origin=external
            status: {}
          - name: dedup#c636 verdict=clean origin=external
            status: {}
          - name: pack#49a5 verdict=clean origin=external manifest={"size":140,"ranges":[{"start":0,"end":101,"chunk_id":"c3","source_doc_id":"forum","trust":"external"},{"start":103,"end":140,"chunk_id":"c2","source_doc_id":"faq","trust":"external"}]}
            status: {}
