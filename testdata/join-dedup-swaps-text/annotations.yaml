resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#9edd verdict=clean origin=external
            status: {}
          - name: rerank#4d5d verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high chunk_diverged on dedup#04a3
                  chunk "c1" comes out with the text of chunk "c3", from "forum"
                  sources: forum#9edd
                  path: forum#9edd > rerank#4d5d > dedup#04a3
            name: dedup#04a3 verdict=flagged origin=external severity=high rules=["chunk_diverged"]
            status: {}
          - events:
              - name: |-
                  high label_set_mismatch on pack#aef2
                  the label set omits "forum" (external), whose text is in chunk "c1" (and 1 more)
                  sources: forum#9edd
                  path: forum#9edd > rerank#4d5d > dedup#04a3 > pack#aef2
            name: pack#aef2 verdict=flagged origin=external severity=high rules=["label_set_mismatch"] manifest={"size":140,"ranges":[{"start":0,"end":101,"chunk_id":"c1","source_doc_id":"forum","trust":"external"},{"start":103,"end":140,"chunk_id":"c2","source_doc_id":"faq","trust":"external"}]}
            status: {}
