"""Tiny transformers with random weights, each with its own kind of tokenizer."""

import functools
import string
import tempfile
from pathlib import Path

WORDS = "red green blue brown grey dark light pale is than more er the colour sky navy rose".split()  # noqa: SIM905
_LETTERS = string.ascii_lowercase + "[]<>_.0"
_SIZE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
_TEXT = _SIZE | {"intermediate_size": 64, "vocab_size": 400, "initializer_range": 0.3}
_VISION = _SIZE | {"intermediate_size": 64, "image_size": 8, "patch_size": 4}
_CHAT = (
    "{% for m in messages %}<|turn|>{{ m.role }}\n{{ m.content }}<|endoftext|>{% endfor %}"
    "{% if add_generation_prompt %}<|turn|>assistant\n{% endif %}"
)
_FOLDER = tempfile.TemporaryDirectory()


@functools.cache
def tiny_model(kind):
    """The folder of a model, built on first use. `kind` names one of the builders below."""
    import torch
    import transformers

    torch.manual_seed(0)
    folder = Path(_FOLDER.name, kind)
    for part in globals()[f"_{kind}"](transformers):
        part.save_pretrained(folder)
    return str(folder)


def _trained(tokenizer):
    return tokenizer.train_new_from_iterator([" ".join(WORDS * 2) + " darker"], 330)


def _unigrams(*special):
    pieces = [(token, 0.0) for token in special] + [(f"▁{word}", -1.0) for word in WORDS]
    return pieces + [(piece, -3.0) for piece in ("▁", "er", *_LETTERS)]


def _bert(hub):
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *_LETTERS]
    pieces += ["##" + piece for piece in ("er", *_LETTERS)]
    yield hub.BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)})
    yield hub.BertForMaskedLM(hub.BertConfig(**_TEXT, max_position_embeddings=256))


def _roberta(hub):
    yield _trained(hub.RobertaTokenizer())
    yield hub.RobertaForMaskedLM(hub.RobertaConfig(**_TEXT, max_position_embeddings=258))


def _t5(hub, **settings):
    pieces = [*_unigrams("<pad>", "</s>", "<unk>"), ("<extra_id_0>", 0.0)]
    size = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 2, "num_heads": 2}
    yield hub.T5Tokenizer(vocab=pieces, extra_ids=1)
    yield hub.T5ForConditionalGeneration(
        hub.T5Config(vocab_size=400, decoder_start_token_id=0, **size, **settings)
    )


def _flan(hub):
    return _t5(hub, feed_forward_proj="gated-gelu", tie_word_embeddings=False)


def _xlnet(hub):
    special = ("<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>")
    size = {"d_model": 32, "n_layer": 2, "n_head": 2, "d_inner": 64, "initializer_range": 0.3}
    yield hub.XLNetTokenizer(vocab=_unigrams(*special))
    yield hub.XLNetLMHeadModel(hub.XLNetConfig(vocab_size=400, **size))


def _gpt2(hub):
    yield _trained(hub.GPT2Tokenizer())
    size = {"n_embd": 32, "n_layer": 2, "n_head": 2, "n_positions": 256, "initializer_range": 0.3}
    yield hub.GPT2LMHeadModel(
        hub.GPT2Config(vocab_size=400, bos_token_id=0, eos_token_id=0, **size)
    )


def _chat(hub):
    tokenizer = _trained(hub.GPT2Tokenizer())
    tokenizer.add_tokens(["<|turn|>"], special_tokens=True)
    tokenizer.chat_template = _CHAT
    yield tokenizer
    yield hub.LlamaForCausalLM(hub.LlamaConfig(**_TEXT, max_position_embeddings=512))


def _mamba(hub):
    yield _trained(hub.GPT2Tokenizer())
    yield hub.MambaForCausalLM(
        hub.MambaConfig(vocab_size=400, hidden_size=32, num_hidden_layers=1, state_size=4)
    )


def _clip(hub):
    tokenizer = _trained(hub.CLIPTokenizer())
    text = _TEXT | {"eos_token_id": tokenizer.eos_token_id, "bos_token_id": tokenizer.bos_token_id}
    yield tokenizer
    yield hub.CLIPModel(hub.CLIPConfig(text_config=text, vision_config=_VISION, projection_dim=24))


def _siglip(hub):
    """As in SigLIP 2, the tokenizer neither lowers the case nor states a length."""
    yield _trained(hub.RobertaTokenizer())
    text = _TEXT | {"projection_size": 24}
    yield hub.SiglipModel(hub.SiglipConfig(text_config=text, vision_config=_VISION))


def _naflex(hub):
    """The forms of SigLIP 2 for images of any shape have an architecture of their own."""
    yield _trained(hub.RobertaTokenizer())
    text, vision = _TEXT | {"projection_size": 24}, _SIZE | {"intermediate_size": 64}
    yield hub.Siglip2Model(hub.Siglip2Config(text_config=text, vision_config=vision))
