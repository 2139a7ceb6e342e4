export interface EncoderSize {
  layers: number;
  width: number;
  bytes: number;
}

/** Those that the training form offers. Their sizes are here so that showing the form needs no network. */
export const SUGGESTED_ENCODERS: Record<string, EncoderSize & { summary: string }> = {
  'sentence-transformers/all-MiniLM-L6-v2': { layers: 6, width: 384, bytes: 91e6, summary: 'small and quick' },
  'intfloat/e5-small-v2': { layers: 12, width: 384, bytes: 134e6, summary: 'more accurate, half as quick' },
  'sentence-transformers/all-mpnet-base-v2': { layers: 12, width: 768, bytes: 438e6, summary: 'large' },
  'microsoft/BiomedNLP-BiomedBERT-base-uncased-abstract-fulltext': {
    layers: 12,
    width: 768,
    bytes: 440e6,
    summary: 'large, biomedical',
  },
};
