#nullable enable
namespace UnityEngine
{
    public partial struct Plane
    {
        public Plane(Vector3 inNormal, Vector3 inPoint) =>
            (normal, distance) = (inNormal.normalized, -Vector3.Dot(inNormal.normalized, inPoint));

        public Vector3 normal { get; set; }
        public float distance { get; set; }

        public bool Raycast(Ray ray, out float enter)
        {
            float approach = Vector3.Dot(normal, ray.direction);
            enter = approach == 0 ? 0 : -(Vector3.Dot(normal, ray.origin) + distance) / approach;
            return enter > 0;
        }
    }

    public partial struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, extents) = (center, size / 2);

        [field: Saved("m_Center")] public Vector3 center { get; set; }
        [field: Saved("m_Extent")] public Vector3 extents { get; set; }
        public Vector3 size => extents * 2;
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public void SetMinMax(Vector3 min, Vector3 max) => this = new Bounds((min + max) / 2, max - min);
        public void Encapsulate(Vector3 point) => SetMinMax(Vector3.Min(min, point), Vector3.Max(max, point));
    }

    public partial struct Rect
    {
        public Rect(float x, float y, float width, float height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);

        public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }

        [field: Saved("x")] public float x { get; set; }
        [field: Saved("y")] public float y { get; set; }
        [field: Saved("width")] public float width { get; set; }
        [field: Saved("height")] public float height { get; set; }
        public float xMax => x + width;
        public float yMax => y + height;
        public Vector2 position => new(x, y);
        public Vector2 size => new(width, height);
        public Vector2 center => position + size / 2;
        public Vector2 min => position;
        public Vector2 max => position + size;

        public bool Contains(Vector2 point) => point.x >= x && point.x < xMax && point.y >= y && point.y < yMax;
    }

    public partial struct LayerMask
    {
        [field: Saved("m_Bits")] public int value { get; set; }

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int intVal) => new() { value = intVal };
    }
}
