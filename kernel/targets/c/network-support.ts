// The arithmetic of learning/network/network.ts and dvm/perception/forward.ts in C. Plain `gcc` does not link the
// mathematical library, so the few functions that a network needs are series, right to the last digit or two.
import type { ActivationName } from '../../core/layers.ts';

const ACTIVATIONS: Record<`apply_${ActivationName}`, string> = {
  apply_tanh: `
static void $apply_tanh(int count, double *units) {
    for (int at = 0; at < count; at++) units[at] = 1 - 2 / ($exponential(2 * units[at]) + 1);
}`,
  apply_sigmoid: `
static void $apply_sigmoid(int count, double *units) {
    for (int at = 0; at < count; at++) units[at] = 1 / (1 + $exponential(-units[at]));
}`,
  apply_relu: `
static void $apply_relu(int count, double *units) {
    for (int at = 0; at < count; at++) units[at] = units[at] > 0 ? units[at] : 0;
}`,
};

export const NETWORK_SUPPORT = {
  exponential: `
// e to the x is the square of e to the x / 2, and near 0 its series is short.
static long double $exponential(long double x) {
    if (x < -700 || x > 700) return x < 0 ? 0 : 1e304L;
    if (x < -1 || x > 1) {
        long double root = $exponential(x / 2);
        return root * root;
    }
    long double sum = 1;
    for (int power = 21; power > 0; power--) sum = 1 + sum * x / power;
    return sum;
}`,
  cosine_and_sine: `
static void $cosine_and_sine(double angle, double *pair) {
    // Whole turns come off first. 2 pi is in two parts, the first so short that its multiples are exact.
    long long turns = (long long) (angle / 6.283185307179586 + (angle < 0 ? -0.5 : 0.5));
    long double x = angle - turns * 6.283185303211212158203125L - turns * 3.96837431872216176655900577e-9L;
    long double cosine = 1, sine = 1;
    for (int power = 36; power > 0; power -= 2) {
        cosine = 1 - cosine * x * x / (power * (power - 1));
        sine = 1 - sine * x * x / (power * (power + 1));
    }
    pair[0] = cosine;
    pair[1] = sine * x;
}`,
  encode: `
// The features: each observed value, scaled, and then a cosine and a sine for each wave.
static void $encode(int width, const int *observed, const double *centres, const double *scales,
                   int count, const double *waves, double *features) {
    for (int at = 0; at < width; at++) features[at] = (observed[at] - centres[at]) * scales[at];
    for (int wave = 0; wave < count; wave++) {
        double phase = 0;
        for (int at = 0; at < width; at++) phase += *waves++ * (observed[at] - centres[at]);
        $cosine_and_sine(phase, features + width + 2 * wave);
    }
}`,
  embed: `
// The features: the embedding's row for each of the one-hot units.
static void $embed(int width, const int *units, int columns, const double *embeddings, double *features) {
    for (int at = 0; at < width; at++) {
        for (int column = 0; column < columns; column++) *features++ = embeddings[units[at] * columns + column];
    }
}`,
  apply_linear: `
static void $apply_linear(int count, const double *inputs, const double *weights, const double *bias,
                         int width, double *outputs) {
    for (int unit = 0; unit < width; unit++) outputs[unit] = bias[unit];
    for (int from = 0; from < count; from++) {
        for (int unit = 0; unit < width; unit++) outputs[unit] += inputs[from] * *weights++;
    }
}`,
  one_hot: `
static void $one_hot(long long value, long long low, int count, double *units) {
    for (int at = 0; at < count; at++) units[at] = value == low + at;
}`,
  arrange: `
// Copies an array of floats, of any shape, so that its channels vary fastest.
static void $arrange(int places, int channels, const void *array, int has_channels_first, double *units) {
    const float *numbers = array;
    for (int at = 0; at < places * channels; at++) {
        units[at] = numbers[has_channels_first ? at % channels * places + at / channels : at];
    }
}`,
  standardise: `
// What is then further than 4 from 0 is bent to stay within 8.
static void $standardise(int places, int channels, const double *centres, const double *scales,
                        double *units) {
    for (int at = 0; at < places * channels; at++) {
        double unit = (units[at] - centres[at % channels]) * scales[at % channels];
        units[at] = unit > 4 ? 8 - 16 / unit : unit < -4 ? -8 - 16 / unit : unit;
    }
}`,
  convolve: `
// The weights are ordered by row, column, input channel and output channel.
static void $convolve(int rows, int columns, int channels, const double *inputs, const double *weights,
                     const double *bias, int width, int size, int stride, double *outputs) {
    for (int top = 0; top + size <= rows; top += stride) {
        for (int left = 0; left + size <= columns; left += stride, outputs += width) {
            for (int unit = 0; unit < width; unit++) outputs[unit] = bias[unit];
            for (int at = 0; at < size * size; at++) {
                int row = top + at / size, column = left + at % size;
                const double *input = inputs + (row * columns + column) * channels;
                $apply_linear(channels, input, weights + at * channels * width, outputs, width, outputs);
            }
        }
    }
}`,
  pool: `
// Keeps the greatest number of each channel in each square.
static void $pool(int rows, int columns, int channels, const double *inputs, int size, double *outputs) {
    for (int top = 0; top + size <= rows; top += size) {
        for (int left = 0; left + size <= columns; left += size, outputs += channels) {
            for (int at = 0; at < size * size; at++) {
                const double *input = inputs + ((top + at / size) * columns + left + at % size) * channels;
                for (int unit = 0; unit < channels; unit++) {
                    if (at == 0 || input[unit] > outputs[unit]) outputs[unit] = input[unit];
                }
            }
        }
    }
}`,
  ...ACTIVATIONS,
  highest: `
static int $highest(int count, const double *scores) {
    int best = 0;
    for (int at = 1; at < count; at++) {
        if (scores[at] > scores[best]) best = at;
    }
    return best;
}`,
};
