// One pass with no light mode, which both the built-in pipeline and URP draw. Its sun is fixed, so it needs no lights.
Shader "Igra/Flat"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Shading ("Shading", Range(0, 1)) = 1
    }
    SubShader
    {
        Tags { "Queue" = "Geometry" "IgnoreProjector" = "True" }
        Blend SrcAlpha OneMinusSrcAlpha
        Pass
        {
            CGPROGRAM
            #pragma vertex Place
            #pragma fragment Paint
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"

            sampler2D _MainTex;
            float4 _Color;
            float _Shading;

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
                float4 color : COLOR;
                UNITY_VERTEX_OUTPUT_STEREO
            };

            Pixel Place(Corner corner)
            {
                Pixel pixel;
                UNITY_SETUP_INSTANCE_ID(corner);
                UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel);
                float3 normal = mul((float3x3)unity_ObjectToWorld, corner.normal);
                float facing = dot(normal, normalize(float3(0.35, 0.8, -0.5))) / max(length(normal), 1e-6);
                float3 color = corner.color.rgb * lerp(1, 0.65 + 0.35 * facing, _Shading);
            #ifndef UNITY_COLORSPACE_GAMMA
                color = GammaToLinearSpace(color);
            #endif
                pixel.position = UnityObjectToClipPos(corner.position);
                pixel.uv = corner.uv;
                pixel.color = float4(color, corner.color.a) * _Color;
                return pixel;
            }

            float4 Paint(Pixel pixel) : SV_Target
            {
                float4 color = pixel.color * tex2D(_MainTex, pixel.uv);
                clip(color.a - 0.02);
                return color;
            }
            ENDCG
        }
    }
}
