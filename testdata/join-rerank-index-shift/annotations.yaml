resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#7b15 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high chunk_diverged on rerank#809b
                  chunk "c2" comes out with the text of chunk "c3", from "forum" (and 1 more)
                  sources: forum#7b15, faq#7b15
                  path: forum#7b15 > rerank#809b
            name: rerank#809b verdict=flagged origin=external severity=high rules=["chunk_diverged"]
            status: {}
          - name: pack#db76 verdict=clean origin=external manifest={"size":140,"ranges":[{"start":0,"end":101,"chunk_id":"c2","source_doc_id":"forum","trust":"external"},{"start":103,"end":140,"chunk_id":"c3","source_doc_id":"faq","trust":"external"}]}
            status: {}
