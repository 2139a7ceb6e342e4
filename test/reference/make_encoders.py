"""Writes a tiny random encoder of each family, and the numbers that PyTorch and the reference tokenisers give for it."""

import json
import re
import shutil
from pathlib import Path

import torch
import transformers as hf
from safetensors.torch import save_file
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, processors

FIXTURES = Path(__file__).parent.parent / "fixtures"
OUT = FIXTURES / "encoders"
PROSE = (FIXTURES / "vocabulary-text.txt").read_text().splitlines()
TEXTS = [
    "Overall survival improved (HR 0.71; p<0.001) in naïve patients given β-blockers.",
    "Sjögren’s syndrome, 5 µg, ≥18 years, 疼痛 😀 and [SEP] too",
    "Pain fell.",
]
SIZE = dict(hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=24, max_position_embeddings=130)


def word_piece(lowercase):
    tokeniser = BertWordPieceTokenizer(lowercase=lowercase)
    tokeniser.train_from_iterator(PROSE, vocab_size=400, min_frequency=1, show_progress=False)
    return BertWordPieceTokenizer(tokeniser.get_vocab(), lowercase=lowercase)


def byte_level():
    tokeniser = ByteLevelBPETokenizer()
    tokeniser.train_from_iterator(PROSE, vocab_size=400, special_tokens=["<s>", "<pad>", "</s>", "<unk>"], show_progress=False)
    tokeniser.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    return tokeniser


def old_names(weights):
    return {f"bert.{name}".replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta"): value for name, value in weights.items()}


def column_major(weights):
    return {name: value.t().contiguous().t() if value.dim() == 2 else value for name, value in weights.items()}


def as_safetensors(weights, folder):
    save_file({name: value.contiguous() for name, value in weights.items()}, folder / "model.safetensors")


def as_zip(weights, folder):
    torch.save(column_major(weights), folder / "pytorch_model.bin")


def as_legacy(weights, folder):
    torch.save(old_names(weights), folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)


def write(name, config, tokeniser, save, dtype=torch.float32, vocabulary_only=False):
    folder = OUT / name
    folder.mkdir(parents=True)
    config.vocab_size = tokeniser.get_vocab_size()
    model = hf.AutoModel.from_config(config).eval()
    for parameter_name, parameter in model.named_parameters():
        is_gain = "norm.weight" in parameter_name.lower()
        parameter.data = (torch.randn_like(parameter) * 0.2 + is_gain).to(dtype).float()
    config.save_pretrained(folder)
    weights = model.state_dict()
    save(weights if dtype == torch.float32 else {key: value.to(dtype) for key, value in weights.items()}, folder)
    if vocabulary_only:
        tokeniser.save_model(str(folder))
    else:
        tokeniser.save(str(folder / "tokenizer.json"), pretty=False)

    cases = []
    for text in TEXTS:
        ids = tokeniser.encode(re.findall(r" ?(?:[^\W_]+|\S)", text), is_pretokenized=True).ids
        with torch.no_grad():
            states = model(torch.tensor([ids])).last_hidden_state[0]
        cases.append({"text": text, "ids": ids, "states": [round(value, 5) for value in states.flatten().tolist()]})
    (folder / "expected.json").write_text(json.dumps(cases))


def write_adamw():
    weight = torch.nn.Parameter(torch.tensor([[0.5, -1.0], [2.0, 0.1]]))
    optimiser = torch.optim.AdamW([weight], lr=0.1, weight_decay=0.05)
    steps = [weight.flatten().tolist()]
    for _ in range(8):
        optimiser.zero_grad()
        (torch.tanh(weight) * weight).sum().backward()
        torch.nn.utils.clip_grad_norm_([weight], 1.0)
        optimiser.step()
        steps.append(weight.flatten().tolist())
    (FIXTURES / "adamw.json").write_text(json.dumps(steps))


def write_lstm():
    lstm = torch.nn.LSTM(3, 2, bidirectional=True)
    sequences = [torch.randn(4, 3), torch.randn(2, 3)]
    weights = {}
    for direction, suffix in [("forwards", "l0"), ("backwards", "l0_reverse")]:
        of = lambda name: getattr(lstm, f"{name}_{suffix}")
        weights[f"{direction}.input.weight"] = of("weight_ih").t()
        weights[f"{direction}.input.bias"] = of("bias_ih") + of("bias_hh")
        weights[f"{direction}.recurrent"] = of("weight_hh").t()
    stored = lambda value: {"data": value.flatten().tolist(), "shape": list(value.shape)}
    tensors = {**weights, "x": torch.cat(sequences), "y": torch.cat([lstm(sequence)[0] for sequence in sequences])}
    (FIXTURES / "lstm.json").write_text(json.dumps({name: stored(value) for name, value in tensors.items()}))


torch.manual_seed(0)
shutil.rmtree(OUT, ignore_errors=True)
write("bert", hf.BertConfig(**SIZE), word_piece(True), as_safetensors)
write("bert-cased-legacy", hf.BertConfig(**SIZE), word_piece(False), as_legacy, vocabulary_only=True)
write("roberta", hf.RobertaConfig(**SIZE, type_vocab_size=1, layer_norm_eps=1e-5), byte_level(), as_zip)
write("electra", hf.ElectraConfig(**SIZE, embedding_size=8), word_piece(True), as_safetensors, torch.float16, vocabulary_only=True)
write("distilbert", hf.DistilBertConfig(dim=16, n_layers=2, n_heads=2, hidden_dim=24, max_position_embeddings=128), word_piece(True), as_zip, torch.bfloat16)
write("mpnet", hf.MPNetConfig(**SIZE), byte_level(), as_safetensors)
write_adamw()
write_lstm()
