"""Converting Llama-architecture safetensors to an 8-bit GGUF file."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from safetensors import deserialize

from mirrorlab.sampling.failures import Halt

_Q8 = gguf.GGMLQuantizationType.Q8_0


def convert(folder: Path, target: Path) -> None:
    config, tokenizer, chat = (
        _read(folder, name) for name in ("config.json", "tokenizer.json", "tokenizer_config.json")
    )
    splits = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    if config.get("model_type") != "llama" or config.get("rope_scaling"):
        raise _unsupported("it is not a plain Llama architecture")
    # A wrong pre-tokenizer gives fluent but degraded text, and no error.
    if [split["type"] for split in splits] != ["Digits", "ByteLevel"]:
        raise _unsupported("its tokenizer is not of SmolLM's kind")
    template = folder / "chat_template.jinja"
    if not (template.exists() or chat.get("chat_template")):
        raise _unsupported("it has no chat template")

    writer = gguf.GGUFWriter(target, "llama")
    writer.add_chat_template(template.read_text() if template.exists() else chat["chat_template"])
    _add_shape(writer, config)
    _add_tokenizer(writer, config, tokenizer)
    _add_tensors(writer, config, sorted(folder.glob("*.safetensors")))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _read(folder: Path, name: str) -> Any:
    if not (folder / name).exists():
        raise _unsupported(f"it has no {name}")
    return json.loads((folder / name).read_bytes())


def _unsupported(reason: str) -> Halt:
    return Halt(f"The model cannot be converted: {reason}. Name a repository with a GGUF file.")


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any], tokenizer: Any) -> None:
    added = {token["id"]: token for token in tokenizer["added_tokens"]}
    texts = {number: text for text, number in tokenizer["model"]["vocab"].items()}
    texts |= {number: token["content"] for number, token in added.items()}
    numbers = range(config["vocab_size"])
    control = {number for number, token in added.items() if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([texts.get(number, f"[PAD{number}]") for number in numbers])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if n in control else gguf.TokenType.NORMAL for n in numbers]
    )
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def _add_tensors(writer: gguf.GGUFWriter, config: dict[str, Any], files: list[Path]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for file in files:
        for name, tensor in sorted(deserialize(file.read_bytes()), key=lambda pair: pair[0]):
            values = _floats(tensor)
            if count := heads.get(name.split(".")[-2]):
                values = interleave_rotary_rows(values, count)
            if not (new_name := names.get_name(name, try_suffixes=(".weight",))):
                raise _unsupported(f"it has an unknown tensor, {name}")
            if values.ndim == 1:
                writer.add_tensor(new_name, values)
            else:
                writer.add_tensor(new_name, gguf.quantize(values, _Q8), raw_dtype=_Q8)


def interleave_rotary_rows(weights: NDArray[Any], heads: int) -> NDArray[Any]:
    """Hugging Face rotates row i of a head with row i + half; llama.cpp rotates neighbours."""
    order = np.arange(len(weights)).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
    return weights[order]


def _floats(tensor: dict[str, Any]) -> NDArray[np.float32]:
    if tensor["dtype"] == "BF16":  # the upper half of a float32, which NumPy has no type for
        values = (np.frombuffer(tensor["data"], "<u2").astype(np.uint32) << 16).view(np.float32)
    else:
        kind = {"F16": "<f2", "F32": "<f4"}[tensor["dtype"]]
        values = np.frombuffer(tensor["data"], kind).astype(np.float32)
    return values.reshape(tensor["shape"])
