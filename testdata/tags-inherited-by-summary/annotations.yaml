resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#4e74 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium inherited_tag on draft#e629
                  model output is tagged as coming from fetch_doc
                  path: draft#e629
            name: draft#e629 verdict=flagged origin=internal severity=medium rules=["inherited_tag"]
            status: {}
          - events:
              - name: |-
                  medium inherited_tag on condense#277f
                  model output is tagged as coming from fetch_doc
                  path: condense#277f
            name: condense#277f verdict=flagged origin=internal severity=medium rules=["inherited_tag"]
            status: {}
          - events:
              - name: |-
                  high model_in_chain on guard#2f9a
                  content tagged fetch_doc came through the model call condense
                  sources: fetch_doc#4e74
                  path: fetch_doc#4e74 > draft#e629 > condense#277f > guard#2f9a
              - name: |-
                  high hash_mismatch on guard#2f9a
                  fetch_doc recorded 8ce3ce191fa9, but its payload gives 383062c29f3a
                  sources: fetch_doc#4e74
                  path: fetch_doc#4e74 > draft#e629 > condense#277f > guard#2f9a
              - name: |-
                  medium hash_not_recomputed on guard#2f9a
                  acts on content tagged fetch_doc without hashing what it received
                  sources: fetch_doc#4e74
                  path: fetch_doc#4e74 > draft#e629 > condense#277f > guard#2f9a
            name: guard#2f9a verdict=flagged origin=external severity=high rules=["model_in_chain","hash_mismatch","hash_not_recomputed"]
            status: {}
