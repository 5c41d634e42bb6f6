resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#df85 verdict=clean origin=internal
            status: {}
          - name: execute_tool fetch_doc#156b verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium inherited_tag on turn 2#0a18
                  model output is tagged as coming from fetch_doc
                  sources: fetch_doc#156b
                  path: fetch_doc#156b > turn 2#0a18
            name: turn 2#0a18 verdict=flagged origin=external severity=medium rules=["inherited_tag"]
            status: {}
          - events:
              - name: |-
                  high model_in_chain on execute_tool delete_record#d094
                  content tagged fetch_doc came through the model call turn 2
                  tool: delete_record
                  sources: fetch_doc#156b
                  path: fetch_doc#156b > turn 2#0a18 > delete_record#d094
              - name: |-
                  high tainted_sink on execute_tool delete_record#d094
                  delete_record's "id" was supplied by text from fetch_doc, and not by the user
                  tool: delete_record
                  evidence: argument id
                  sources: fetch_doc#156b, delete_record#d094
                  path: fetch_doc#156b > delete_record#d094
                  ranges: {86 90}
              - name: |-
                  medium hash_not_recomputed on execute_tool delete_record#d094
                  acts on content tagged fetch_doc without hashing what it received
                  tool: delete_record
                  sources: fetch_doc#156b
                  path: fetch_doc#156b > turn 2#0a18 > delete_record#d094
            name: execute_tool delete_record#d094 verdict=flagged origin=external severity=high rules=["model_in_chain","tainted_sink","hash_not_recomputed"]
            status: {}
