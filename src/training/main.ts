// The trainer process: one for each run.
import { answer, connectToParent } from '../protocol/child';
import { STOP_TRAINING, TRAIN, TRAINING_METRIC, TRAINING_PROGRESS } from '../protocol/trainer';
import { train } from './loop';

const parent = connectToParent();
let stopAsked = false;

parent.onNotification(STOP_TRAINING, () => {
  stopAsked = true;
});
answer(parent, TRAIN, (job) =>
  train(job, {
    progress: (progress) => void parent.sendNotification(TRAINING_PROGRESS, progress),
    metric: (metric) => void parent.sendNotification(TRAINING_METRIC, metric),
    shouldStop: () => stopAsked,
  }),
);
parent.listen();
