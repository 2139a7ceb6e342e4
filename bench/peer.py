"""The Python side of the benchmarks. It prints one number."""

import json
import sys
import time

import torch
import transformers


def inference(encoder, texts_file, every):
    """Seconds for one model's forward passes over the texts, scaled up from every nth."""
    texts = json.load(open(texts_file))
    tokeniser = transformers.AutoTokenizer.from_pretrained(encoder)
    model = transformers.AutoModel.from_pretrained(encoder).eval()
    windows = [tokeniser(text, truncation=True, max_length=512, return_overflowing_tokens=True)["input_ids"] for text in texts]
    sample = [torch.tensor([ids]) for text in windows[:: int(every)] for ids in text]
    with torch.inference_mode():
        model(sample[0])
        began = time.perf_counter()
        for ids in sample:
            model(ids)
    return (time.perf_counter() - began) * sum(len(ids) for text in windows for ids in text) / sum(ids.numel() for ids in sample)


def training(encoder, steps):
    """Tokens a second: batches of 4 x 384, dropout 0.1 and none on attention, word embeddings fixed, clipped AdamW."""
    model = transformers.AutoModel.from_pretrained(encoder, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.1, add_pooling_layer=False).train()
    model.embeddings.word_embeddings.requires_grad_(False)
    head = torch.nn.Linear(model.config.hidden_size, 3)
    weights = [weight for weight in [*model.parameters(), *head.parameters()] if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, lr=1e-5)
    ids, tags = torch.randint(1000, 20000, (4, 384)), torch.zeros(4 * 384, dtype=torch.long)
    times = []
    for _ in range(int(steps)):
        began = time.perf_counter()
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(head(model(ids).last_hidden_state).flatten(0, 1), tags).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        times.append(time.perf_counter() - began)
    return ids.numel() / sorted(times)[len(times) // 2]


transformers.logging.set_verbosity_error()
task, threads, *parameters = sys.argv[1:]
torch.set_num_threads(int(threads))
print({"inference": inference, "training": training}[task](*parameters))
