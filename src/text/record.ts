import type { Citation } from './citation';
import type { Span } from './span';

export interface SentenceSpan extends Span {
  heading?: boolean;
}

export interface LabelledSentence extends SentenceSpan {
  labels?: string[];
  scores?: Record<string, number>;
}

export interface LabelledSpan extends Span {
  labels?: string[];
  /** The parents of the labels. A span may be known by these alone. */
  areas?: string[];
  confidence?: number;
  scores?: Record<string, number>;
}

/** One abstract, as corpora hold it. A layer is absent when it was not labelled. */
export interface LabelledRecord {
  id: string;
  title?: string;
  text: string;
  sentences?: LabelledSentence[];
  outcomes?: LabelledSpan[];
  instruments?: Span[];
  /** Outcomes were labelled from this offset on. */
  annotatedFrom?: number;
  /** In training, names the corpus if its spans follow another guideline than the model is to learn. */
  guideline?: string;
}

export interface Sentence extends SentenceSpan {
  labels: string[];
  scores: Record<string, number>;
}

export interface Outcome extends Span {
  text: string;
  labels: string[];
  areas: string[];
  /** The probability that exactly these words are an outcome. */
  confidence: number;
  /** When explained: the probability of each top-level type. */
  scores?: Record<string, number>;
  /** When explained: for each top-level type, the share of attention that each of the span's words got. */
  attention?: Record<string, number[]>;
}

/** A word, and its attention to the B, I and O tags. */
export interface WordAttention extends Span {
  weights: number[];
}

/** What a model says of one text. */
export interface Marks {
  sentences: Sentence[];
  outcomes: Outcome[];
  /** Scales, questionnaires and other measurement tools, from a model that finds them. */
  instruments?: Span[];
  tagAttention?: WordAttention[];
}

/** A record with its marks, as `annotate` writes it. */
export interface AnnotatedRecord extends Citation, Marks {
  id: string;
  title: string;
  text: string;
  /** The id of the earlier record that this one repeats. */
  duplicateOf?: string;
  /** An ISO 639-3 code. It is there only when the text is not in English, and so was not marked. */
  language?: string;
}
