# What the large models compute: hours of one core. None of it depends on ct-filter, ct-score or
# ct-estimate, so it is kept when those change.
SLOW := $(OUT)/slow
RANK = ct-compare --examples $(SLOW)/rows.jsonl --dtype $(DTYPE) -o $@
SWAP := jq -c '.name as $$name | .name = .other | .other = $$name'

$(SLOW)/list.jsonl:
	mkdir -p $(@D)
	$(if $(LIST),ct-filter --allow all $(LIST),ct-data colornames) -o $@

$(SLOW)/rows.jsonl: $(SLOW)/list.jsonl
	python draw.py rows $< $(ROWS) > $@

# Experiment I

$(SLOW)/embedded-%.jsonl: $(SLOW)/rows.jsonl
	ct-embed $< --model $* --dtype $(DTYPE) --base64 -o $@

# Experiment II

$(SLOW)/pairs.jsonl: $(SLOW)/rows.jsonl
	python draw.py strata $< $(PAIRS) > $@

$(SLOW)/ranked-%.jsonl: $(SLOW)/pairs.jsonl
	$(RANK) $< --model $*

$(SLOW)/swapped-%.jsonl: $(SLOW)/pairs.jsonl
	head -n $(PAIRS) $< | $(SWAP) | $(RANK) --model $*

$(SLOW)/k-%.jsonl: $(SLOW)/pairs.jsonl
	head -n $(SWEEP_PAIRS) $< | $(RANK) --model $(MAIN) --k $*

# Four pairs a name, or the graph has no paths.
$(SLOW)/graph-ranked.jsonl: $(SLOW)/rows.jsonl
	head -n $$(($(PAIRS) / 2)) $< | python draw.py pairs /dev/stdin $$((2 * $(PAIRS))) | \
		$(RANK) --model $(MAIN)

# Inner context: the cluster of colours that holds most names with "yellow", its subgroups by
# meaning, and the three largest of those.

$(SLOW)/hues.jsonl: $(SLOW)/embedded-$(MAIN).jsonl
	ct-cluster $< --k 8 --prefix hue_ -o $@

$(SLOW)/yellows.jsonl: $(SLOW)/hues.jsonl
	number=$$(jq -n '[inputs | select(.name | test("\\byellow\\b"; "i")).hue_cluster] | \
		group_by(.) | max_by(length)[0]' $<); \
	jq -c "select(.hue_cluster == $$number)" $< | ct-cluster --on embedding --k $(SUBGROUPS) | \
		jq -c 'select(.cluster < 3)' > $@

$(SLOW)/yellows-ranked.jsonl: $(SLOW)/yellows.jsonl
	python draw.py pairs $< $$((2 * $(PAIRS))) | $(RANK) --model $(MAIN)

# A sample in float32, to check a run in bfloat16 against.

$(SLOW)/exact-embedded-%.jsonl: $(SLOW)/rows.jsonl
	head -n 300 $< | ct-embed --model $* --base64 -o $@

$(SLOW)/exact-ranked-%.jsonl: $(SLOW)/pairs.jsonl
	head -n 40 $< | ct-compare --examples $(SLOW)/rows.jsonl --model $* -o $@
