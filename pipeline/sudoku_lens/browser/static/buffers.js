// A worker makes too little garbage to be collected soon, so its large buffers are freed by hand.

export const free = (buffer) => void buffer.transfer?.(0);
