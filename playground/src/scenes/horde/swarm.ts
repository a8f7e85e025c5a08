import {
    BufferGeometry,
    InterleavedBuffer,
    InterleavedBufferAttribute,
    Points,
    ShaderMaterial,
    type WebGLRenderer,
} from 'three';
import { STATE_FLOATS } from './settings';

const vertexShader = `
    attribute vec3 velocity;
    uniform float radius;
    uniform float topSpeed;
    uniform float viewHeight;
    varying vec3 tint;
    void main() {
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(0, radius, 0), 1);
        gl_PointSize = max(1.5, 1.15 * radius * viewHeight * projectionMatrix[1][1] / gl_Position.w);
        tint = mix(vec3(0.85, 0.2, 0.42), vec3(1.0, 0.62, 0.4), min(1.0, length(velocity) / topSpeed));
    }`;

const fragmentShader = `
    varying vec3 tint;
    void main() {
        float fromCentre = 2.0 * distance(gl_PointCoord, vec2(0.5));
        if (fromCentre > 1.0) discard;
        gl_FragColor = vec4(tint * (1.0 - 0.3 * fromCentre * fromCentre), 1);
    }`;

/** The enemies, as one point each. Those that run are brighter than those that are held up. */
export class Swarm extends Points<BufferGeometry, ShaderMaterial> {
    private readonly uniforms;
    private states = new InterleavedBuffer(new Float32Array(), STATE_FLOATS);

    constructor() {
        const uniforms = { radius: { value: 1 }, topSpeed: { value: 1 }, viewHeight: { value: 1 } };
        super(new BufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader, uniforms }));
        this.uniforms = uniforms;
        this.frustumCulled = false;
    }

    reset(enemies: number, radius: number, topSpeed: number): void {
        this.geometry.dispose();
        this.states = new InterleavedBuffer(new Float32Array(enemies * STATE_FLOATS), STATE_FLOATS);
        this.geometry = new BufferGeometry()
            .setAttribute('position', new InterleavedBufferAttribute(this.states, 3, 0))
            .setAttribute('velocity', new InterleavedBufferAttribute(this.states, 3, 3));
        this.uniforms.radius.value = radius;
        this.uniforms.topSpeed.value = topSpeed;
    }

    move(states: Float32Array): void {
        this.states.set(states, 0).needsUpdate = true;
    }

    override onBeforeRender(renderer: WebGLRenderer): void {
        this.uniforms.viewHeight.value = renderer.domElement.height;
    }
}
