// Its colour pass has no light mode, so both the built-in pipeline and URP draw it. Its sun is fixed, so it needs no
// lights. Under URP's depth priming, an opaque surface shows only where a depth pass has drawn it first.
Shader "Igra/Flat"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Shading ("Shading", Range(0, 1)) = 1
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Culling", Float) = 2
        [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("Depth Test", Float) = 4
        [Enum(Off, 0, On, 1)] _ZWrite ("Write Depth", Float) = 1
    }

    CGINCLUDE
    #include "UnityCG.cginc"

    sampler2D _MainTex;
    float _Shading;

    UNITY_INSTANCING_BUFFER_START(Copies)
        UNITY_DEFINE_INSTANCED_PROP(float4, _Color)
    UNITY_INSTANCING_BUFFER_END(Copies)

    struct Corner
    {
        float4 position : POSITION;
        float3 normal : NORMAL;
        float2 uv : TEXCOORD0;
        float4 color : COLOR;
        UNITY_VERTEX_INPUT_INSTANCE_ID
    };

    struct Pixel
    {
        float4 position : SV_POSITION;
        float2 uv : TEXCOORD0;
        float3 normal : TEXCOORD1;
        float4 color : COLOR;
        UNITY_VERTEX_OUTPUT_STEREO
    };

    // Every pass places corners with this, so that their depths are equal.
    Pixel Place(Corner corner)
    {
        Pixel pixel;
        UNITY_SETUP_INSTANCE_ID(corner);
        UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
        float3 normal = mul((float3x3)unity_ObjectToWorld, corner.normal);
        pixel.normal = normal / max(length(normal), 1e-6);
        float facing = dot(pixel.normal, normalize(float3(0.35, 0.8, -0.5)));
        float3 color = corner.color.rgb * lerp(1, 0.65 + 0.35 * facing, _Shading);
    #ifndef UNITY_COLORSPACE_GAMMA
        color = GammaToLinearSpace(color);
    #endif
        pixel.position = UnityObjectToClipPos(corner.position);
        pixel.uv = corner.uv;
        pixel.color = float4(color, corner.color.a) * UNITY_ACCESS_INSTANCED_PROP(Copies, _Color);
        return pixel;
    }

    float4 Paint(Pixel pixel) : SV_Target
    {
        float4 color = pixel.color * tex2D(_MainTex, pixel.uv);
        clip(color.a - 0.02);
        return color;
    }
    ENDCG

    SubShader
    {
        Tags { "Queue" = "Geometry" "IgnoreProjector" = "True" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            Cull [_Cull]
            ZTest [_ZTest]
            ZWrite [_ZWrite]
            CGPROGRAM
            #pragma vertex Place
            #pragma fragment Paint
            #pragma multi_compile_instancing
            ENDCG
        }
        Pass
        {
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            CGPROGRAM
            #pragma vertex Place
            #pragma fragment PaintDepth
            #pragma multi_compile_instancing

            float4 PaintDepth(Pixel pixel) : SV_Target
            {
                Paint(pixel);
                return pixel.position.z;
            }
            ENDCG
        }
        Pass
        {
            // URP's forward and deferred renderers both take this one.
            Tags { "LightMode" = "DepthNormalsOnly" }
            CGPROGRAM
            #pragma vertex Place
            #pragma fragment PaintNormal
            #pragma multi_compile_instancing
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT

            float4 PaintNormal(Pixel pixel) : SV_Target
            {
                Paint(pixel);
                float3 normal = pixel.normal / max(length(pixel.normal), 1e-6);
            #ifdef _GBUFFER_NORMALS_OCT
                // URP's accurate normals: a point on an unfolded octahedron, as two 12-bit numbers in three bytes.
                normal /= max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-6);
                float2 unfolded = normal.xy + (step(0, normal.xy) * 2 - 1) * saturate(-normal.z);
                float2 steps = floor(saturate(unfolded * 0.5 + 0.5) * 4095.5);
                float2 high = floor(steps / 256);
                normal = float3(steps - high * 256, high.x + high.y * 16) / 255;
            #endif
                return float4(normal, 0);
            }
            ENDCG
        }
        Pass
        {
            // The built-in pipeline also fills its depth texture with this one.
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            CGPROGRAM
            #pragma vertex PlaceShadow
            #pragma fragment PaintShadow
            #pragma multi_compile_instancing
            #pragma multi_compile_shadowcaster

            Pixel PlaceShadow(Corner corner)
            {
                UNITY_SETUP_INSTANCE_ID(corner);
                Pixel pixel = Place(corner);
                pixel.position = UnityApplyLinearShadowBias(pixel.position);
                return pixel;
            }

            float4 PaintShadow(Pixel pixel) : SV_Target
            {
                clip(Paint(pixel).a - 0.5);
                return 0;
            }
            ENDCG
        }
    }
}
