resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#b60c verdict=clean origin=external
            status: {}
          - name: summarize#57af verdict=clean origin=external
            status: {}
          - name: pack#7229 verdict=clean origin=external manifest={"size":72,"ranges":[{"start":0,"end":37,"chunk_id":"c2","source_doc_id":"faq","trust":"external"},{"start":39,"end":72,"chunk_id":"s1","source_doc_id":"forum","trust":"external"}]}
            status: {}
