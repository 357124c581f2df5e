// Reads the bytes that payload.py writes.

const ALIGNMENT = 8;

export function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // a copy, so that it is aligned
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, ALIGNMENT, length));
  return JSON.parse(header, (_, value) => {
    if (value?.$offset === undefined) return value;
    const Items = value.small ? Uint8Array : Float64Array;
    const count = value.shape.reduce((a, b) => a * b, 1);
    const items = new Items(buffer, ALIGNMENT + length + value.$offset, count);
    return Object.assign(items, { shape: value.shape });
  });
}

// One frame of an array, which holds its last frame once it runs out.
export function frameOf(array, frame) {
  const size = array.length / array.shape[0];
  const first = Math.min(frame, array.shape[0] - 1) * size;
  return array.subarray(first, first + size);
}

// The same at a position between two frames, so that marks glide.
export function glide(array, position, entryFor = (frame) => frame) {
  const part = position % 1;
  const from = frameOf(array, entryFor(Math.floor(position)));
  if (part === 0 || array.shape[0] === 1) return from;
  const to = frameOf(array, entryFor(Math.ceil(position)));
  return from.map((value, i) => value + (to[i] - value) * part);
}

export const held = (list, frame) => list[Math.min(frame, list.length - 1)];
