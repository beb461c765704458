// Hands Python an MQTT client, a cipher and QR codes. It loads when a user opens or joins a room.
import mqtt from "./mqtt.js";
import { xchacha20poly1305 } from "./chacha.js";
import { encode } from "./uqr.js";

export const connect = (address, connected, dropped, received) => {
  const client = mqtt.connect(address, {
    protocolVersion: 4,
    keepalive: 15,
    reconnectPeriod: 1000,
    reconnectOnConnackError: true,
    connectTimeout: 8000,
    // Python subscribes and sends afresh on each connection.
    resubscribe: false,
    queueQoSZero: false,
    timerVariant: "native",
  });
  const listeners = {
    connect: () => connected(),
    close: () => dropped(),
    // Pyodide does not know the Buffer class that the client brings with it.
    message: (topic, payload) => received(topic, new Uint8Array(payload)),
  };
  for (const [event, listener] of Object.entries(listeners)) client.on(event, listener);
  // Each error is followed by "close", and by another try.
  client.on("error", () => {});
  return {
    subscribe: (topics) => client.subscribe(topics),
    publish: (topic, payload) => client.publish(topic, payload, { retain: true }),
    check: () => {
      if (!client.connected) return;
      const timer = setTimeout(() => client.stream.destroy(), 2000);
      client.once("packetreceive", () => clearTimeout(timer)).sendPing();
    },
    close: () => {
      for (const [event, listener] of Object.entries(listeners)) client.off(event, listener);
      client.end(!client.connected);
    },
    qrCode: (text) =>
      encode(text, { border: 4 })
        .data.map((row) => row.map(Number).join(""))
        .join(" "),
    encrypt: (key, nonce, context, plain) => xchacha20poly1305(key, nonce, context).encrypt(plain),
    decrypt: (key, nonce, context, sealed) =>
      xchacha20poly1305(key, nonce, context).decrypt(sealed),
  };
};
