#nullable enable
namespace UnityEngine
{
    public sealed partial class Camera
    {
        public Vector3 ViewportToWorldPoint(Vector3 position) =>
            ScreenToWorldPoint(new Vector3(position.x * Screen.width, position.y * Screen.height, position.z));
    }
}
