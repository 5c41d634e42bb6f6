resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#5809 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high chunk_diverged on rerank#6b90
                  the text of chunk "c3" was labelled "forum" (external) and comes out labelled "forum" (internal)
                  sources: forum#5809
                  path: forum#5809 > rerank#6b90
            name: rerank#6b90 verdict=flagged origin=external severity=high rules=["chunk_diverged"]
            status: {}
          - events:
              - name: |-
                  high label_set_mismatch on pack#3933
                  the label set omits "forum" (external), whose text is in chunk "c3" (and 1 more)
                  sources: forum#5809
                  path: forum#5809 > rerank#6b90 > pack#3933
            name: pack#3933 verdict=flagged origin=external severity=high rules=["label_set_mismatch"] manifest={"size":140,"ranges":[{"start":0,"end":101,"chunk_id":"c3","source_doc_id":"forum","trust":"external"},{"start":103,"end":140,"chunk_id":"c2","source_doc_id":"faq","trust":"external"}]}
            status: {}
