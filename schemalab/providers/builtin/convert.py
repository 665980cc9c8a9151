"""Write Granite 4.0 350M's safetensors as a Q8_0 GGUF file, with its chat template inside."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from schemalab.values import JsonObject

_TENSORS_PER_LAYER = 9


def write_gguf(source: Path, destination: Path, report: Callable[[float], None]) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = gguf.GGUFWriter(destination, "granite")
    _add_shape(writer, config)
    _add_tokenizer(writer, source, config)
    writer.add_chat_template((source / "chat_template.jinja").read_text(encoding="utf-8"))
    q8 = gguf.GGMLQuantizationType.Q8_0
    total = 2 + _TENSORS_PER_LAYER * config["num_hidden_layers"]
    for done, (name, weight) in enumerate(_tensors(source, config)):
        report(done / total)
        if weight.ndim == 1:
            writer.add_tensor(f"{name}.weight", weight.astype(np.float32))
        else:
            writer.add_tensor(f"{name}.weight", gguf.quantize(weight.astype(np.float32), q8), raw_dtype=q8)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _interleave_rope(weight: NDArray[Any], heads: int) -> NDArray[Any]:
    """Transformers keeps each head's rotary halves apart; GGML wants them paired."""
    rows, columns = weight.shape
    return weight.reshape(heads, 2, rows // heads // 2, columns).swapaxes(1, 2).reshape(rows, columns)


def _tensors(source: Path, config: JsonObject) -> Iterator[tuple[str, NDArray[Any]]]:
    weights = load_file(source / "model.safetensors")
    yield "token_embd", weights["model.embed_tokens.weight"]
    yield "output_norm", weights["model.norm.weight"]
    for n in range(config["num_hidden_layers"]):
        prefix = f"model.layers.{n}."
        layer = {k[len(prefix) : -len(".weight")]: v for k, v in weights.items() if k.startswith(prefix)}
        gate, up = np.split(layer["shared_mlp.input_linear"], 2)
        parts = {
            "attn_norm": layer["input_layernorm"],
            "attn_q": _interleave_rope(layer["self_attn.q_proj"], config["num_attention_heads"]),
            "attn_k": _interleave_rope(layer["self_attn.k_proj"], config["num_key_value_heads"]),
            "attn_v": layer["self_attn.v_proj"],
            "attn_output": layer["self_attn.o_proj"],
            "ffn_norm": layer["post_attention_layernorm"],
            "ffn_gate": gate,
            "ffn_up": up,
            "ffn_down": layer["shared_mlp.output_linear"],
        }
        for name, weight in parts.items():
            yield f"blk.{n}.{name}", weight


def _add_shape(writer: gguf.GGUFWriter, config: JsonObject) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["shared_intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])


def _add_tokenizer(writer: gguf.GGUFWriter, source: Path, config: JsonObject) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))
    kind = gguf.TokenType
    by_id = {i: (text, kind.NORMAL) for text, i in tokenizer["model"]["vocab"].items()}
    for token in tokenizer["added_tokens"]:
        by_id[token["id"]] = (token["content"], kind.CONTROL if token["special"] else kind.USER_DEFINED)
    texts, kinds = zip(*(by_id[i] for i in range(config["vocab_size"])), strict=True)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("dbrx")
    writer.add_token_list(texts)
    writer.add_token_types(kinds)
    writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
