import { BufferAttribute, BufferGeometry, Points, ShaderMaterial, type WebGLRenderer } from 'three';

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

    constructor() {
        const uniforms = { radius: { value: 1 }, topSpeed: { value: 1 }, viewHeight: { value: 1 } };
        super(new BufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader, uniforms }));
        this.uniforms = uniforms;
        this.frustumCulled = false;
    }

    reset(floats: number, radius: number, topSpeed: number): void {
        this.geometry.dispose();
        this.geometry = new BufferGeometry();
        for (const name of ['position', 'velocity'])
            this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(floats), 3));
        this.uniforms.radius.value = radius;
        this.uniforms.topSpeed.value = topSpeed;
    }

    move(positions: Float32Array, velocities: Float32Array): void {
        for (const [name, floats] of [
            ['position', positions],
            ['velocity', velocities],
        ] as const) {
            (this.geometry.getAttribute(name) as BufferAttribute).set(floats).needsUpdate = true;
        }
    }

    override onBeforeRender(renderer: WebGLRenderer): void {
        this.uniforms.viewHeight.value = renderer.domElement.height;
    }
}
